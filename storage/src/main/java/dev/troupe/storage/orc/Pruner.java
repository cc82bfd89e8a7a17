package dev.troupe.storage.orc;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.storage.orc.file.BloomFilters;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.file.OrcFile;
import dev.troupe.storage.orc.file.RowIndex;
import dev.troupe.storage.orc.file.Stripe;
import dev.troupe.storage.table.FileSummary.ColumnSummary;
import dev.troupe.types.StructField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Tells by a file's statistics and Bloom filters which of its stripes and row groups may have rows inside a scan's domains. */
final class Pruner {
    private record Condition(BoundColumn column, Domain domain) {}

    private record IndexedCondition(RowIndex index, Domain domain) {}

    private final OrcFile file;
    private final List<Condition> conditions = new ArrayList<>();
    private final boolean fileMayMatch;

    Pruner(OrcFile file, List<StructField> columns, Map<Integer, Domain> domains) {
        this.file = file;
        boolean mayMatch = true;
        for (Map.Entry<Integer, Domain> entry : domains.entrySet()) {
            BoundColumn column = file.bind(columns.get(entry.getKey()));
            Domain domain = entry.getValue();
            if (column == null) {
                mayMatch &= domain.nullAllowed();
            } else {
                ColumnSummary summary = file.summary(column);
                mayMatch &= summary.mayHold(domain, file.footer().rowCount());
                if (!summary.liesWithin(domain)) {
                    conditions.add(new Condition(column, domain));
                }
            }
        }
        this.fileMayMatch = mayMatch;
    }

    boolean mayMatch(Stripe stripe) {
        if (!fileMayMatch) {
            return false;
        }
        for (Condition condition : conditions) {
            if (!file.summary(stripe, condition.column()).mayHold(condition.domain(), stripe.rowCount())) {
                return false;
            }
        }
        return true;
    }

    /** Tests a row group of {@code stripe} by its number. */
    IntPredicate groupsOf(Stripe stripe) {
        if (!mayMatch(stripe)) {
            return _ -> false;
        }
        List<IndexedCondition> indexed = new ArrayList<>();
        List<IntPredicate> filters = new ArrayList<>();
        for (Condition condition : conditions) {
            if (BloomFilters.canTest(file.footer(), condition.column(), condition.domain())) {
                BloomFilters bloom = file.bloomFilters(stripe, condition.column());
                filters.add(group -> bloom.mayHold(group, condition.domain()));
            }
            RowIndex index = file.rowIndex(stripe, condition.column());
            if (!index.isEmpty()) {
                indexed.add(new IndexedCondition(index, condition.domain()));
            }
        }
        int stride = file.footer().groupRows();
        return group -> {
            int rows = Math.min(stride, stripe.rowCount() - group * stride);
            for (IndexedCondition condition : indexed) {
                if (!condition.index().summaries().get(group).mayHold(condition.domain(), rows)) {
                    return false;
                }
            }
            return filters.isEmpty() || filters.stream().allMatch(filter -> filter.test(group));
        };
    }
}
