#include <bench/main.hpp>
#include <soccer/main.hpp>

int main(int argc, char** argv) { return bench::main(argc, argv, soccer::standard_registry()); }
