package dev.troupe.optimizer.analyze;

import dev.troupe.columnar.expression.ColumnRef;
import java.util.List;

/** A column under the name that a query can call it by. Several fields may have the same column. */
record Field(List<String> qualifier, String name, ColumnRef column) {
    Field(String name, ColumnRef column) {
        this(List.of(), name, column);
    }

    Field withColumn(ColumnRef replacement) {
        return new Field(qualifier, name, replacement);
    }

    /** Whether {@code prefix}, which may be empty, is the end of the qualifier. */
    boolean isIn(List<String> prefix) {
        int skipped = qualifier.size() - prefix.size();
        boolean matches = skipped >= 0;
        for (int i = 0; matches && i < prefix.size(); i++) {
            matches = qualifier.get(skipped + i).equalsIgnoreCase(prefix.get(i));
        }
        return matches;
    }

    String qualifiedName() {
        return qualifier.isEmpty() ? name : qualifier.getLast() + "." + name;
    }
}
