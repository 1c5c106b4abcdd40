# The events of two runs side by side.
# $reference, $device: time, line. The data names its line_count lines as ytics.
set terminal svg size 800,(130 + 22 * line_count) noenhanced font 'sans-serif,12' background 'white'
set xlabel 'simulated time (s)'
set xrange [0:*]
set offsets 0, graph 0.03, 0, 0
set yrange [line_count - 0.5:-0.5]
set key outside right top
plot $reference using 1:($2 - 0.17) with points linetype 1 pointsize 0.7 title 'ref', \
     $device using 1:($2 + 0.17) with points linetype 2 pointsize 0.6 title 'device'
