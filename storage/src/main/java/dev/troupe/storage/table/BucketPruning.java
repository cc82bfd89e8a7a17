package dev.troupe.storage.table;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.hash.BucketFunction;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the buckets that a predicate can reach. */
public final class BucketPruning {
    /** More keys than this reach nearly every bucket. */
    private static final int MOST_KEYS = 4096;

    private BucketPruning() {}

    /** The splits, all of one table, less those of buckets that have no row within {@code domains}, by position in its schema. */
    public static List<Split.OfFile> prune(List<Split.OfFile> splits, Map<Integer, Domain> domains) {
        if (splits.isEmpty() || !(splits.getFirst().spec().layout() instanceof TableLayout.Bucketed layout)) {
            return splits;
        }
        BitSet buckets = buckets(layout, splits.getFirst().spec().schema(), domains);
        return buckets == null
                ? splits
                : splits.stream().filter(split -> buckets.get(split.bucket())).toList();
    }

    /** The same for the domains of a scan, which dynamic filters may have narrowed since it was planned. */
    public static List<Split.OfFile> prune(List<Split.OfFile> splits, ScanRequest request) {
        List<String> names =
                splits.isEmpty() ? List.of() : splits.getFirst().spec().schema().names();
        Map<Integer, Domain> domains = new HashMap<>();
        request.domains()
                .forEach((column, domain) -> domains.merge(
                        names.indexOf(request.columns().get(column).name()), domain, Domain::intersect));
        return prune(splits, domains);
    }

    /** The buckets of all the keys that the domains allow, or null if those cannot be listed. */
    private static @Nullable BitSet buckets(
            TableLayout.Bucketed layout, StructType schema, Map<Integer, Domain> domains) {
        List<List<@Nullable Object>> choices = new ArrayList<>();
        long keys = 1;
        for (int column : layout.columns()) {
            List<@Nullable Object> values = values(
                    domains.getOrDefault(column, Domain.ALL),
                    schema.field(column).dataType());
            if (values == null || keys * values.size() > MOST_KEYS) {
                return null;
            }
            keys *= values.size();
            choices.add(values);
        }
        List<Vector> columns = new ArrayList<>();
        int period = 1;
        for (int i = 0; i < choices.size(); i++) {
            List<@Nullable Object> values = choices.get(i);
            VectorBuilder column = VectorBuilder.unreserved(
                    schema.field(layout.columns().get(i)).dataType());
            for (int key = 0; key < keys; key++) {
                column.appendValue(values.get(key / period % values.size()));
            }
            period *= values.size();
            columns.add(column.vector());
        }
        BitSet buckets = new BitSet();
        Arrays.stream(new BucketFunction().buckets(columns, (int) keys, layout.count()), 0, (int) keys)
                .forEach(buckets::set);
        return buckets;
    }

    private static @Nullable List<@Nullable Object> values(Domain domain, DataType type) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Range range : domain.ranges()) {
            boolean otherScale = range.low() instanceof BigDecimal number
                    && !(type instanceof DecimalType decimal && decimal.scale() == number.scale());
            if (!range.isPoint() || otherScale) {
                return null;
            }
            values.add(range.low());
        }
        if (domain.nullAllowed()) {
            values.add(null);
        }
        return values;
    }
}
