/* What a survey makes of its tables: figures, findings and the report. A failure here never stops a
 * card from being measured. */
#pragma once

struct aftermath;

struct aftermath *aftermath_new(void);

/* Reads one card's folder and draws its figures, into the folder above. For `card_done`. */
void aftermath_take_card(const char *folder, void *aftermath);

/* Compares the cards, prints the findings, writes the report and frees `after`. Returns the exit
 * status; a missing gnuplot is only a note. */
int aftermath_finish(struct aftermath *after);
