// takt_bench [TEXT]: runs the rows whose title has TEXT in it, or all.

#include "table.hpp"

int main(int argc, char** argv) {
  const takt::bench::Table table(argc > 1 ? argv[1] : "");
  takt::bench::Table::print_heading();
  add_timer_rows(table);
  add_frame_rows(table);
}
