/**
 * JDBC on top of a session. Read {@code TroupeDriver} first. The classes named {@code Unsupported…} hold the methods
 * of each interface that have no meaning here, so that the others show only what the driver does.
 */
@NullMarked
package dev.troupe.jdbc;

import org.jspecify.annotations.NullMarked;
