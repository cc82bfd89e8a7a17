/** Tables and the files behind them. Read {@code Storage} first. */
@NullMarked
package dev.troupe.storage;

import org.jspecify.annotations.NullMarked;
