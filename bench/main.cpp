// takt_bench [TEXT]: runs the rows whose title has TEXT in it, or all.

#include "table.hpp"

int main(int argc, char** argv) {
  using namespace takt::bench;
  const std::string filter = argc > 1 ? argv[1] : "";
  if (filter == "--steadiness-trace") return print_steadiness_trace(), 0;
  const Table table(filter);
  Table::print_heading();
  for (const auto add : {add_timer_rows, add_frame_rows, add_feature_rows, add_network_rows,
                         add_shape_rows, add_steadiness_rows})
    add(table);
}
