# A one-step check's worst error, by substep.
# $errors: substep, and the largest error of any lane as a share of its tolerance.
set terminal svg size 800,300 noenhanced font 'sans-serif,12' background 'white'
least = 1e-4
most = 1e3
clipped(share) = share < least ? least : share > most ? most : share
stats $errors using 1:(clipped($2)) nooutput
set xlabel 'substep'
set ylabel 'worst error / tolerance'
set logscale y
set format y '%g'
set xrange [0:STATS_max_x + 1]
set yrange [least:STATS_max_y > 1 ? 10 * STATS_max_y : 10]
set key top left horizontal
plot 1 with lines linetype 2 dashtype 2 title 'tolerance', \
     $errors using 1:(clipped($2)) with linespoints linetype 1 pointsize 0.3 title 'device'
