/** Functions of arrays, maps and structs. Most say which elements make up their result: read {@code Picks} first. */
@NullMarked
package dev.troupe.columnar.function.nested;

import org.jspecify.annotations.NullMarked;
