package dev.troupe.storage.scan;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.storage.table.FileSummary.ColumnSummary;
import dev.troupe.types.StructField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Tells by what a file notes about its columns which of its sections and row groups may have rows inside a scan's domains. */
final class Pruner {
    private record Condition(ColumnarFile.Column column, Domain domain) {}

    private final List<Condition> conditions = new ArrayList<>();
    private final boolean fileMayMatch;

    Pruner(ColumnarFile file, List<StructField> columns, Map<Integer, Domain> domains) {
        boolean mayMatch = true;
        for (Map.Entry<Integer, Domain> entry : domains.entrySet()) {
            ColumnarFile.Column column = file.column(columns.get(entry.getKey()));
            Domain domain = entry.getValue();
            if (column == null) {
                mayMatch &= domain.nullAllowed();
            } else {
                ColumnSummary summary = column.summary();
                mayMatch &= summary.mayHold(domain, file.rowCount());
                if (!summary.liesWithin(domain)) {
                    conditions.add(new Condition(column, domain));
                }
            }
        }
        this.fileMayMatch = mayMatch;
    }

    boolean mayMatch(Section section) {
        if (!fileMayMatch) {
            return false;
        }
        for (Condition condition : conditions) {
            if (!condition.column().summary(section).mayHold(condition.domain(), section.rowCount())) {
                return false;
            }
        }
        return true;
    }

    /** Tests a row group of {@code section} by its number. */
    IntPredicate groupsOf(Section section) {
        if (!mayMatch(section)) {
            return _ -> false;
        }
        IntPredicate all = _ -> true;
        for (Condition condition : conditions) {
            all = all.and(condition.column().groupsWithin(section, condition.domain()));
        }
        return all;
    }
}
