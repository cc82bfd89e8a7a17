/** Functions of numbers: trigonometry, bits, bases and pictures. */
@NullMarked
package dev.troupe.columnar.function.number;

import org.jspecify.annotations.NullMarked;
