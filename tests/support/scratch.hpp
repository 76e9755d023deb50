#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

/// A folder for one test, in which it can run the built programs.
class Scratch {
public:
    struct Ran {
        int code;  ///< 128 and up for a signal.
        std::string out;
        std::string err;
    };

    Scratch() : folder_{std::filesystem::temp_directory_path() / "rtdevs-XXXXXX"} {
        if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error{"cannot make " + folder_};
    }
    Scratch(const Scratch&) = delete;
    ~Scratch() { std::filesystem::remove_all(folder_); }

    std::string path(const std::string& name) const { return folder_ + '/' + name; }
    /// Returns its path.
    std::string write(const std::string& name, std::string_view text) const {
        std::filesystem::create_directories(std::filesystem::path{path(name)}.parent_path());
        std::ofstream{path(name), std::ios::binary} << text;
        return path(name);
    }
    std::string read(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream{path(name), std::ios::binary}.rdbuf();
        return text.str();
    }

    /// Runs a bash script in the folder, with the programs and the examples on PATH, and $CHECKOUT set.
    Ran run(const std::string& script) const {
        write(".script", "set -o pipefail; PATH=$RTDEVS_BIN:$RTDEVS_BIN/../examples:$PATH\n" + script);
        const int status =
            std::system(("export CHECKOUT=$PWD; cd '" + folder_ + "' && bash .script </dev/null >.out 2>.err").c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".out"), read(".err")};
    }

private:
    std::string folder_;
};
