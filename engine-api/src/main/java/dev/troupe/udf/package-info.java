/** Users' own functions, and how their closures reach the workers. Read {@code UserFunction} first. */
@NullMarked
package dev.troupe.udf;

import org.jspecify.annotations.NullMarked;
