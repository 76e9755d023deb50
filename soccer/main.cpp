#include <soccer/main.hpp>

int main(int argc, char** argv) { return soccer::main(argc, argv, soccer::standard_registry()); }
