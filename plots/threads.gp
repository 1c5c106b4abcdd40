# What more threads buy. Columns: threads, seconds, spread; the first row has the fewest threads.
stats $data using 1 nooutput
stats $data every ::0::0 using 2 name 'FIRST' nooutput
set terminal svg size 520,380 noenhanced font 'sans-serif,12' background 'white'
set title heading . ': speed by threads'
set xlabel 'threads'
set ylabel sprintf('times the speed on %d', STATS_min)
set xrange [0 : STATS_max * 1.1]
set yrange [0 : *]
set key top left Left reverse
set errorbars 0
plot x / STATS_min linecolor '#999999' linewidth 1 dashtype 2 title 'ideal', \
     $data using 1:(FIRST_min / $2):(FIRST_min / $2 * $3):xtic(1) with yerrorlines linetype 1 pointsize 0.6 title titles[1]
