package dev.troupe.storage.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import dev.troupe.columnar.text.TextColumn;
import dev.troupe.storage.text.Chunk;
import java.io.CharArrayReader;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Walks the records of a chunk and shows their values to a subclass where they lie, with no object for any. */
abstract class CsvRecords extends CsvCallbackHandler<Boolean> {
    final CsvDialect dialect;
    private final char[] nullValue;
    /** Whether an unquoted field is its value, as it stands, unless it is empty. */
    private final boolean verbatim;

    private Iterator<Boolean> records = Collections.emptyIterator();
    private @Nullable Chunk<CsvLayout> chunk;
    private int[] columns = {};
    private RecordType type = RecordType.DATA;
    private long line;
    private int fields;
    /** Whether the last field was unquoted and had only blanks. */
    private boolean blank;

    CsvRecords(CsvDialect dialect) {
        this.dialect = dialect;
        nullValue = dialect.nullValue().toCharArray();
        verbatim = nullValue.length == 0 && !dialect.trims();
    }

    /** A value other than NULL. */
    abstract void value(int column, char[] text, int from, int to);

    /** A NULL. Nothing is shown of the fields that a {@linkplain #isShort short} record lacks. */
    abstract void noValue(int column);

    /** Takes back the value that a line of blanks seemed to start a record with. */
    abstract void retract(int column);

    public void start(Chunk<CsvLayout> next) {
        chunk = next;
        columns = next.layout().columns();
        records = dialect.reader(next.layout().separator())
                .build(this, new CharArrayReader(next.text(), next.start(), next.end() - next.start()))
                .iterator();
    }

    /** Shows the next record's values; false at the end of the chunk. An empty line is a record only if there is one column. */
    final boolean nextRecord() {
        try {
            while (records.hasNext()) {
                records.next();
                if (columns.length == 1
                        ? type != RecordType.EMPTY || nullValue.length == 0
                        : fields > 1 || (fields == 1 && !blank)) {
                    return true;
                }
                if (fields == 1 && columns.length > 0 && columns[0] >= 0) {
                    retract(columns[0]);
                }
            }
            return false;
        } catch (CsvParseException _) {
            throw chunk().malformed(line, Integer.toString(fields + 1), CsvParser.BROKEN_QUOTES);
        }
    }

    final boolean isShort() {
        return fields < columns.length;
    }

    /** What is wrong with the number of the record's fields, or null. A separator may also end the line. */
    final @Nullable String raggedness() {
        if (Math.max(1, fields) == columns.length || (fields == columns.length + 1 && blank && columns.length > 1)) {
            return null;
        }
        return "it has %d field%s, where %d %s expected. If the file is sound, see the options sep, quote, header and skipRows"
                .formatted(fields, fields == 1 ? "" : "s", columns.length, columns.length == 1 ? "is" : "are");
    }

    /** The first field that a ragged record lacks or has too many, counted from 1. */
    final String raggedColumn() {
        return Integer.toString(Math.min(fields, columns.length) + 1);
    }

    /** Where the record starts, counted from 1 at the chunk's start. */
    final long line() {
        return line;
    }

    final Chunk<CsvLayout> chunk() {
        return Objects.requireNonNull(chunk);
    }

    @Override
    protected final void beginRecord(long startingLine) {
        line = startingLine;
        fields = 0;
        type = RecordType.DATA;
    }

    @Override
    protected final void addField(char[] text, int offset, int length, boolean quoted) {
        int field = fields++;
        if (field == 0 || field == columns.length) {
            blank = !quoted && TextColumn.isBlank(text, offset, offset + length);
        }
        int column = field < columns.length ? columns[field] : -1;
        if (column < 0) {
            return;
        }
        if (quoted ? dialect.escape() == dialect.quote() : verbatim && length > 0) {
            value(column, text, offset, offset + length);
        } else if (quoted) {
            value(column, text, offset, unescape(text, offset, offset + length));
        } else {
            addUnquoted(column, text, offset, offset + length);
        }
    }

    private void addUnquoted(int column, char[] text, int start, int end) {
        int from = start;
        int to = end;
        while (dialect.trimLeft() && from < to && text[from] <= ' ') {
            from++;
        }
        while (dialect.trimRight() && from < to && text[to - 1] <= ' ') {
            to--;
        }
        if (from == to || Arrays.equals(text, from, to, nullValue, 0, nullValue.length)) {
            noValue(column);
        } else {
            value(column, text, from, to);
        }
    }

    /** Makes each doubled escape a single one, and returns the new end. */
    private int unescape(char[] text, int from, int to) {
        int end = from;
        int at = from;
        while (at < to) {
            char c = text[at++];
            at += c == dialect.escape() && at < to && text[at] == c ? 1 : 0;
            text[end++] = c;
        }
        return end;
    }

    @Override
    protected final void setComment(char[] text, int offset, int length) {
        type = RecordType.COMMENT;
    }

    @Override
    protected final void setEmpty() {
        type = RecordType.EMPTY;
    }

    @Override
    protected final RecordType getRecordType() {
        return type;
    }

    @Override
    protected final int getFieldCount() {
        return Math.max(1, fields);
    }

    @Override
    protected final Boolean buildRecord() {
        return true;
    }
}
