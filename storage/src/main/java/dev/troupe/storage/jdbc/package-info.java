/** Tables of other databases, through their JDBC drivers. Start at {@link dev.troupe.storage.jdbc.JdbcTable}, or for writes at {@link dev.troupe.storage.jdbc.JdbcWrite}. */
@NullMarked
package dev.troupe.storage.jdbc;

import org.jspecify.annotations.NullMarked;
