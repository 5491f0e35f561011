#include "cli/command_line.h"
#include "cli/terminal.h"

int main(int argc, char** argv) {
    return fieldstone::cli::run(fieldstone::cli::take_over_terminal(argc, argv));
}
