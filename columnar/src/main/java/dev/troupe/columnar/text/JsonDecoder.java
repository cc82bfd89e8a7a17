package dev.troupe.columnar.text;

import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.DataType;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import tools.jackson.core.JsonParser;

/**
 * Gathers JSON values, one for each row, into a vector of any type. Keys match fields whatever their case, and other
 * keys are passed over. A string column takes any value as its JSON text. It belongs to one thread.
 */
public final class JsonDecoder {
    /** Hears of a value that does not fit its type, and has become NULL. */
    public interface Complaints {
        void invalid(int row, String path, String complaint);
    }

    private record Complaint(int row, String path, String text) {}

    private final TextStyle style;
    private final JsonNode root;
    /** Those that were found while reading. The others show when the texts are converted. */
    private final List<Complaint> misfits = new ArrayList<>();

    private final boolean forFiles;
    private int rows;

    /**
     * By the rules of Spark's {@code from_json}: a JSON string is a misfit for an integer or a boolean, whatever it spells, and
     * half a surrogate pair becomes a question mark.
     */
    public JsonDecoder(DataType type, TextStyle style) {
        this.style = style;
        forFiles = false;
        root = JsonNode.of(this, type, "", false);
    }

    /** For the records of a file. Of the fields that are not {@code needed}, values are checked as ever, but their vectors may hold anything. */
    public JsonDecoder(StructType type, TextStyle style, IntPredicate needed) {
        this.style = style;
        forFiles = true;
        root = new JsonStruct(this, type, "", false, needed);
    }

    /** Adds the value at the parser's current token. If the parser throws, no row has been added. */
    public void add(JsonParser parser) {
        try {
            root.read(parser, parser.currentToken());
        } catch (RuntimeException e) {
            truncate(rows);
            throw e;
        }
        rows++;
    }

    public void addNull() {
        root.addNull();
        rows++;
    }

    public int rows() {
        return rows;
    }

    /** Forgets all rows but the first {@code count}. */
    public void truncate(int count) {
        root.truncate(count);
        misfits.removeIf(misfit -> misfit.row() >= count);
        rows = count;
    }

    /** The rows so far, valid until the decoder changes. */
    public Vector vector(Complaints complaints) {
        misfits.forEach(misfit -> complaints.invalid(misfit.row(), misfit.path(), misfit.text()));
        return root.vector(complaints);
    }

    TextStyle style() {
        return style;
    }

    boolean isForFiles() {
        return forFiles;
    }

    /** Notes a misfit in the row that is being read. */
    void complain(String path, String text) {
        misfits.add(new Complaint(rows, path, text));
    }
}
