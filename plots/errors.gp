# A one-step check's worst error, by substep.
# $errors: substep, and the largest error of any lane as a share of its tolerance.
set terminal svg size 800,300 noenhanced font 'sans-serif,12' background 'white'
least = 1e-4
most = 1e2
clipped(share) = share < least ? least : share > most ? most : share
last = real(word($errors[|$errors|], 1))
set xlabel 'substep'
set ylabel 'worst error / tolerance'
set logscale y
set format y '%g'
set xrange [-0.5 - last / 100:(last < 10 ? 10 : last) * 1.01]
set yrange [least / 2:most * 2]
set key outside right top
plot 1 with lines linetype 2 dashtype 2 title 'tolerance', \
     $errors using 1:(clipped($2)) with lines linetype 1 title 'device', \
     $errors using 1:(clipped($2)):($2 > 1 ? 1 : 0.2) with points linetype 1 pointsize variable notitle
