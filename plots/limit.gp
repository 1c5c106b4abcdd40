# How near each stage comes to the bandwidth of a plain copy on the same back end. Slowest on top.
# Columns: stage, seconds, spread, share of the copy's bandwidth.
set terminal svg size 460 * series, 130 + 18 * longest noenhanced font 'sans-serif,12' background 'white'
set multiplot layout 1, series title heading . ': bandwidth of each stage'
unset key
unset grid
set grid xtics linecolor '#dddddd' linetype 1 linewidth 1
set yrange [longest - 0.4 : -0.6]
set xlabel 'declared bytes a second, % of a copy'
set lmargin 20
set rmargin 3
# A stage that works in cache, or skips most of its elements, can pass the copy: cut its bar.
widest = 200
set xrange [0 : widest * 1.25]
set xtics 0, 50, widest
set arrow from 100, graph 0 to 100, graph 1 nohead linecolor '#666666' dashtype 2 back
cut(share) = 100 * share < widest ? 100 * share : widest
do for [i = 1:series] {
    set title titles[i]
    plot $data index (i - 1) using (0):0:(0):(cut($4)):($0 - 0.35):($0 + 0.35):ytic(1) \
             with boxxyerror fillstyle solid noborder linetype i, \
         '' index (i - 1) using (cut($4)):0:(sprintf('%.0f%%', 100 * $4)) with labels left offset 0.5, 0 font ',10'
}
unset multiplot
