package dev.troupe.storage.table;

import java.util.List;

/** Something that is true of a table's rows: plain data. Columns are positions in the table's schema. */
public sealed interface Constraint {
    String name();

    List<Integer> columns();

    /** No two rows agree in {@code columns}, leaving aside rows that have a NULL there. A primary key has no NULL. */
    record Unique(String name, List<Integer> columns, boolean primary) implements Constraint {}

    /**
     * Each row with no NULL in {@code columns} matches exactly one row of another table, or of this one.
     *
     * @param parent the {@link TableVersion#id} of that table
     * @param parentColumns positions in its schema, paired with {@code columns}
     */
    record ForeignKey(String name, List<Integer> columns, String parent, List<Integer> parentColumns)
            implements Constraint {}
}
