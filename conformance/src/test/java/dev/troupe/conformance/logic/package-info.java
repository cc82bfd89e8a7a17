/** SQLite's sqllogictest suite, run through the JDBC driver. Start at {@code SqlLogicTest}. */
@NullMarked
package dev.troupe.conformance.logic;

import org.jspecify.annotations.NullMarked;
