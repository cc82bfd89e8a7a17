/** SQL types and schemas. Read {@code DataType} first. */
@NullMarked
package dev.troupe.types;

import org.jspecify.annotations.NullMarked;
