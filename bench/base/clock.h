/* Time on the host. */
#pragma once

/* Seconds since some fixed moment, the same for every process on the machine. */
double clock_seconds(void);

void clock_sleep(double seconds);

/* Now, as "2026-01-31T12:00:00Z". */
struct clock_date {
    char text[24];
};
struct clock_date clock_date(void);
