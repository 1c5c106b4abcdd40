# What every plot starts with. The SVG goes to standard output; a script may choose another size.
# Text is never "enhanced", so names with _ or ^ in them stay as they are.
set encoding utf8
set terminal svg size 800,420 noenhanced font 'sans-serif,12' background 'white'
set border 3 linecolor '#666666'
set tics nomirror out scale 0.5
set grid linecolor '#dddddd' linetype 1
set linetype 1 linecolor '#0072b2' linewidth 2 pointtype 7
set linetype 2 linecolor '#d55e00' linewidth 2 pointtype 5
set linetype 3 linecolor '#009e73' linewidth 2 pointtype 9
set linetype 4 linecolor '#cc79a7' linewidth 2 pointtype 13
set linetype 5 linecolor '#e69f00' linewidth 2 pointtype 11
set linetype 6 linecolor '#56b4e9' linewidth 2 pointtype 7
