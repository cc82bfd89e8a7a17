/** The scalar functions, each with its signature and its kernel. Read {@code FunctionLibrary} first. */
@NullMarked
package dev.troupe.columnar.function;

import org.jspecify.annotations.NullMarked;
