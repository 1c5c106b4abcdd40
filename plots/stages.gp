# Where a substep's time goes: a panel for each back end, each on its own scale.
# Columns: stage, seconds, spread, share of the copy's bandwidth.
set terminal svg size 460 * series, 130 + 18 * longest noenhanced font 'sans-serif,12' background 'white'
set multiplot layout 1, series title heading . ': time of each stage in a mean substep'
unset key
unset grid
set grid xtics linecolor '#dddddd' linetype 1 linewidth 1
set yrange [longest - 0.4 : -0.6]
set lmargin 20
set rmargin 3
set errorbars 0
do for [i = 1:series] {
    stats [*:*][*:*] $data index (i - 1) using 2 name 'TIME' nooutput
    unit = TIME_max < 1e-3 ? 1e6 : 1e3
    set xlabel TIME_max < 1e-3 ? 'microseconds' : 'milliseconds'
    stats [*:*][*:*] $data index (i - 1) using ($2 * (1 + $3) * unit) nooutput
    set xrange [0 : STATS_max * 1.25]
    decade = 10.0 ** floor(log10(STATS_max))
    set xtics decade * (STATS_max < 2 * decade ? 0.5 : STATS_max < 4 * decade ? 1 : 2)
    set title titles[i]
    plot $data index (i - 1) using (0):0:(0):($2 * unit):($0 - 0.35):($0 + 0.35):ytic(1) \
             with boxxyerror fillstyle solid noborder linetype i, \
         '' index (i - 1) using ($2 * unit):0:($2 * $3 * unit) with xerrorbars pointtype -1 linecolor 'black' linewidth 1, \
         '' index (i - 1) using ($2 * (1 + $3) * unit):0:(sprintf('%.1f%%', 100 * $2 / TIME_sum)) \
             with labels left offset 0.5, 0 font ',10'
}
unset multiplot
