package dev.troupe.storage.csv;

import dev.troupe.columnar.text.TextColumn;
import dev.troupe.columnar.text.TextStyle;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.text.Faults;
import dev.troupe.storage.text.RecordParser;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns CSV records into batches. */
final class CsvParser extends CsvRecords implements RecordParser<CsvLayout> {
    static final String BROKEN_QUOTES =
            "text follows a closing quote, or a quote is never closed. The options sep, quote and escape say how fields are written, such as escape '\\' for Spark's files";

    private static final Vector UNREAD = new LongVector(new long[0], null);

    private final StructType schema;
    /** Null for a string that no one asks for, which cannot be invalid. */
    private final @Nullable TextColumn[] texts;

    private int rows;

    CsvParser(CsvDialect dialect, TextStyle style, StructType schema, BitSet needed) {
        super(dialect);
        this.schema = schema;
        texts = new TextColumn[schema.size()];
        for (int i = 0; i < texts.length; i++) {
            DataType type = schema.field(i).dataType();
            texts[i] = needed.get(i) || type != Primitive.STRING ? TextColumn.of(type, style) : null;
        }
    }

    @Override
    public Batch parse(int most, Faults faults) {
        for (TextColumn column : texts) {
            if (column != null) {
                column.truncate(0);
            }
        }
        for (rows = 0; rows < most && nextRecord(); rows++) {
            faults.locate(rows, line());
            if (isShort()) {
                fillUp();
            }
            String problem = raggedness();
            if (problem != null) {
                faults.add(rows, raggedColumn(), problem);
            }
        }
        List<Vector> columns = new ArrayList<>(texts.length);
        for (TextColumn column : texts) {
            columns.add(column == null ? UNREAD : convert(column, columns.size(), faults));
        }
        return Batch.of(rows, columns);
    }

    @Override
    void value(int column, char[] text, int from, int to) {
        TextColumn target = texts[column];
        if (target != null) {
            target.add(text, from, to);
        }
    }

    @Override
    void noValue(int column) {
        TextColumn target = texts[column];
        if (target != null) {
            target.addNull();
        }
    }

    @Override
    void retract(int column) {
        TextColumn target = texts[column];
        if (target != null) {
            target.truncate(Math.min(rows, target.size()));
        }
    }

    /** Gives NULL to the columns that the record has not reached. */
    private void fillUp() {
        for (TextColumn column : texts) {
            if (column != null && column.size() == rows) {
                column.addNull();
            }
        }
    }

    private Vector convert(TextColumn column, int position, Faults faults) {
        Vector values = column.convert();
        for (int row = column.nextInvalid(values, 0); row >= 0; row = column.nextInvalid(values, row + 1)) {
            int[] columns = chunk().layout().columns();
            int field = IntStream.range(0, columns.length)
                    .filter(i -> columns[i] == position)
                    .findFirst()
                    .orElseThrow();
            faults.add(
                    row, "%d (`%s`)".formatted(field + 1, schema.field(position).name()), column.complaint(row));
        }
        return values;
    }
}
