# The cost of one element against the size of the scene. A level line is linear scaling; where two
# lines cross, one back end overtakes the other. Columns: elements, seconds, spread.
set title heading . ': cost by size'
stats $data using 1 nooutput
set xrange [STATS_min / 1.5 : STATS_max * 1.5]
set logscale xy
set format x '%.0s%c'
set xlabel element . 's'
set ylabel 'nanoseconds for each ' . element . ' and substep'
set key outside right top Left reverse
set errorbars 0
plot for [i = 1:series] $data index (i - 1) using 1:($2 / $1 * 1e9):($2 / $1 * $3 * 1e9) \
    with yerrorlines linetype i pointsize 0.6 title titles[i]
