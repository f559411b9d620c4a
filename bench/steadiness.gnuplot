# gnuplot bench/steadiness.gnuplot, after ./dev bench
set terminal pngcairo size 820,300 font "sans-serif,11"
set output "docs/images/steadiness.png"
set title "59.94 Hz with 1 ms of timestamp noise; two frames are dropped at 360"
set xlabel "Frame"
set ylabel "Error of drawn time (ms)"
set yrange [-5:7]
set key top right horizontal
set grid ytics
trace = "< build/release/bench/takt_bench --steadiness-trace"
plot trace using 1:3 with lines linecolor "#c4c9d6" title "A plain accumulator", \
     trace using 1:2 with lines linecolor "#0a6fd1" linewidth 2 title "takt"
