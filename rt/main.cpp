#include <rt/main.hpp>

int main(int argc, char** argv) { return rt::main(argc, argv, devs::Registry{}); }
