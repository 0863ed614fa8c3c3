# Places and sizes are in pixels of the SVG, from its lower left corner.
X(pixels) = pixels / width
Y(pixels) = pixels / height
P(size) = size * (kind eq 'png' ? 2.4 : kind eq 'pdf' ? 1.5 : 1.0)

# Text with special characters stands in a datablock between two bars.
unguard(line) = line[2:strlen(line) - (line[strlen(line):*] eq "\n" ? 2 : 1)]

set encoding utf8
set style fill solid 1 border
if (kind eq 'svg') {
    set terminal svg size width, height dynamic noenhanced font 'sans-serif,13' background '#FFFFFF' butt
    # Boxes meet without seams here, and borders would double the size of the file.
    set style fill solid 1 noborder
}
if (kind eq 'png') {
    set terminal pngcairo size 2 * width, 2 * height noenhanced font 'sans-serif,13' fontscale 1.5 \
        linewidth 2 dashlength 2.5 background '#FFFFFF'
}
if (kind eq 'pdf') {
    set terminal pdfcairo size width / 72, height / 72 noenhanced font 'sans-serif,13' fontscale 0.75 \
        linewidth 2 background '#FFFFFF'
}

unset key
set clip two
set border 15 front linecolor rgb '#555555' linewidth 1
set tics textcolor rgb '#1A1A1A'
set style line 1 linecolor rgb '#E4E4E4' linewidth 1
set multiplot
