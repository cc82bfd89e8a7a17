package dev.troupe.optimizer;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.Table;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A few rows of longs, with statistics that claim any size. Wrong statistics must change plans, and never answers. */
record ClaimingTable(
        String name,
        List<String> columns,
        List<List<Long>> rows,
        long rowCount,
        List<Long> distinct,
        Batch sample,
        TableLayout layout)
        implements Table {
    static final Batch NO_SAMPLE = Batch.of(0, List.of());

    ClaimingTable(
            String name,
            List<String> columns,
            List<List<Long>> rows,
            long rowCount,
            List<Long> distinct,
            Batch sample) {
        this(name, columns, rows, rowCount, distinct, sample, TableLayout.UNBUCKETED);
    }

    @Override
    public StructType schema() {
        return new StructType(columns.stream()
                .map(column -> new StructField(column, Primitive.BIGINT))
                .toList());
    }

    @Override
    public ColumnStatistics statistics(int column) {
        long count = distinct.get(column);
        return new ColumnStatistics(0, (double) count, 0L, count - 1, Long.BYTES);
    }

    /** One split for each row, which is its number. */
    @Override
    public List<Split> splits(Map<Integer, Domain> domains) {
        return IntStream.range(0, rows.size())
                .filter(row -> domains.entrySet().stream()
                        .allMatch(each -> holds(each.getValue(), rows.get(row).get(each.getKey()))))
                .<Split>mapToObj(row -> new Split.Numbers(row, 1, 1))
                .toList();
    }

    private static boolean holds(Domain domain, Long value) {
        return value == null ? domain.nullAllowed() : domain.overlaps(Range.point(value));
    }

    Scan scan(Ids ids) {
        List<ColumnRef> output =
                columns.stream().map(each -> ids.column(each, Primitive.BIGINT)).toList();
        return new Scan(this, output, IntStream.range(0, columns.size()).boxed().toList());
    }
}
