/* Maths for set-up code. libm's exp and log differ between platforms; these use only operations
 * that IEEE 754 rounds exactly, so a first state has the same bits everywhere. */
#ifndef CORE_NUMERIC_H
#define CORE_NUMERIC_H

#include <stdint.h>

double setup_exp(double x);
double setup_log(double x); /* x > 0 */

/* The share of a gap that closes in `seconds` at `rate` per second. */
double setup_relaxation(double rate, double seconds);

/* A float fit to store in a lane: rounded, and +0 if under 2^-40 in size. */
float setup_stored(double x);

/* Uniform in [0, 1), a multiple of 2^-24: a hash of its arguments. */
double setup_random(uint32_t seed, uint32_t element, uint32_t use);

#endif
