package dev.troupe.storage.table;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;

/** The numbers from {@code start} up to, but not including, {@code end}, as the column {@code id}. */
public record RangeTable(long start, long end, long step) implements Table {
    private static final int SPLIT_ROWS = 1 << 17;
    private static final int MOST_SPLITS = 1 << 10;
    private static final int SAMPLE_ROWS = 1 << 10;

    public RangeTable {
        if (step == 0 || count(start, end, step).bitLength() >= Long.SIZE) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE, "A range needs a step other than 0, and fewer than 2^63 rows.");
        }
    }

    @Override
    public String name() {
        return "range(" + start + ", " + end + ", " + step + ")";
    }

    @Override
    public StructType schema() {
        return StructType.of(new StructField("id", Primitive.BIGINT, false));
    }

    @Override
    public long rowCount() {
        return count(start, end, step).longValue();
    }

    @Override
    public boolean isCounted() {
        return true;
    }

    @Override
    public ColumnStatistics statistics(int column) {
        long last = start + Math.max(0, rowCount() - 1) * step;
        return new ColumnStatistics(0, (double) rowCount(), Math.min(start, last), Math.max(start, last), Long.BYTES);
    }

    @Override
    public Batch sample() {
        long rows = rowCount();
        long[] positions = rows <= SAMPLE_ROWS
                ? LongStream.range(0, rows).toArray()
                : new Random(rows).longs(SAMPLE_ROWS, 0, rows).toArray();
        Arrays.setAll(positions, i -> start + positions[i] * step);
        return Batch.of(positions.length, List.of(new LongVector(positions, null)));
    }

    @Override
    public List<Split> splits(Map<Integer, Domain> domains) {
        long rows = rowCount();
        long each = Math.max(SPLIT_ROWS, Math.ceilDiv(rows, MOST_SPLITS));
        return LongStream.range(0, Math.ceilDiv(rows, each))
                .<Split>mapToObj(i -> new Split.Numbers(start + i * each * step, step, Math.min(each, rows - i * each)))
                .toList();
    }

    private static BigInteger count(long start, long end, long step) {
        BigDecimal span = BigDecimal.valueOf(end).subtract(BigDecimal.valueOf(start));
        return span.divide(BigDecimal.valueOf(step), 0, RoundingMode.CEILING)
                .toBigInteger()
                .max(BigInteger.ZERO);
    }
}
