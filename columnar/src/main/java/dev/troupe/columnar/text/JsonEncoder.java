package dev.troupe.columnar.text;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.ArrayType;
import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.IntervalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.SerializedString;

/** Writes the rows of vectors of one type as JSON values, in Spark's forms. It belongs to one thread. */
public final class JsonEncoder {
    private enum Form {
        OBJECT,
        ARRAY,
        MAP,
        BOOLEAN,
        BINARY,
        NUMBER,
        TEXT;

        static Form of(DataType type) {
            return switch (type) {
                case StructType _ -> OBJECT;
                case ArrayType _ -> ARRAY;
                case MapType _ -> MAP;
                case Primitive.BOOLEAN -> BOOLEAN;
                case Primitive.BINARY -> BINARY;
                case Primitive _, DecimalType _, CharType _, IntervalType _ -> type.isNumeric() ? NUMBER : TEXT;
            };
        }
    }

    private final Form form;
    /** Those of a struct's fields, quoted once and for all. */
    private final SerializedString[] names;

    private final boolean omitNulls;
    private final JsonEncoder[] children;
    private final @Nullable ColumnPrinter printer;
    private final Scratch picked = new Scratch();
    private final Scratch elements = new Scratch();
    private final Scratch flat = new Scratch();
    private Vector values = new LongVector(new long[0], null);
    private BytesVector texts = new BytesVector(new byte[0], new int[0], new int[0], null);
    /** Where each row's elements start among those that the children have loaded. */
    private int[] firsts = {};

    private char[] digits = {};

    /** With {@code omitNulls}, a field that is NULL gets no key. */
    public JsonEncoder(DataType type, TextStyle style, boolean omitNulls) {
        form = Form.of(type);
        names = (type instanceof StructType struct ? struct.names() : List.<String>of())
                .stream().map(SerializedString::new).toArray(SerializedString[]::new);
        this.omitNulls = omitNulls;
        children = type.children().stream()
                .map(child -> new JsonEncoder(child, style, omitNulls))
                .toArray(JsonEncoder[]::new);
        printer = type.isNested() ? null : new ColumnPrinter(type, style);
        if (type instanceof MapType map && map.keyType().isNested()) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "JSON has no form for a map whose keys are " + map.keyType().sql() + ".");
        }
    }

    /** Prepares to {@link #write} the first {@code count} rows of a vector. */
    public void load(Vector vector, int count) {
        values = vector;
        if (printer != null) {
            texts = printer.print(vector, count);
        } else if (vector instanceof StructVector struct) {
            for (int i = 0; i < children.length; i++) {
                children[i].load(struct.field(i, count, children[i].flat), count);
            }
        } else {
            loadElements((ArrayVector) vector, count);
        }
    }

    /** The generator writes bytes. */
    public void write(JsonGenerator json, int row) {
        if (values.isNull(row)) {
            json.writeNull();
            return;
        }
        switch (form) {
            case OBJECT -> writeObject(json, row);
            case ARRAY -> {
                json.writeStartArray();
                for (int i = firsts[row]; i < firsts[row + 1]; i++) {
                    children[0].write(json, i);
                }
                json.writeEndArray();
            }
            case MAP -> {
                json.writeStartObject();
                for (int i = firsts[row]; i < firsts[row + 1]; i++) {
                    json.writeName(children[0].text(i));
                    children[1].write(json, i);
                }
                json.writeEndObject();
            }
            case BOOLEAN -> json.writeBoolean(((LongVector) values).values()[row] != 0);
            case BINARY -> json.writeBinary(texts.data(), texts.starts()[row], texts.ends()[row] - texts.starts()[row]);
            case NUMBER -> writeNumber(json, row);
            case TEXT -> writeText(json, row);
        }
    }

    private void writeObject(JsonGenerator json, int row) {
        json.writeStartObject();
        for (int i = 0; i < children.length; i++) {
            if (!omitNulls || !children[i].values.isNull(row)) {
                json.writeName(names[i]);
                children[i].write(json, row);
            }
        }
        json.writeEndObject();
    }

    private void writeNumber(JsonGenerator json, int row) {
        if (values instanceof DoubleVector reals && !Double.isFinite(reals.values()[row])) {
            writeText(json, row);
            return;
        }
        int start = texts.starts()[row];
        int length = texts.ends()[row] - start;
        digits = digits.length < length ? new char[2 * length] : digits;
        for (int i = 0; i < length; i++) {
            digits[i] = (char) texts.data()[start + i];
        }
        json.writeNumber(digits, 0, length);
    }

    /** Only ASCII is passed on as it is, since other bytes may not be UTF-8. */
    private void writeText(JsonGenerator json, int row) {
        byte[] data = texts.data();
        int start = texts.starts()[row];
        int end = texts.ends()[row];
        int seen = 0;
        for (int at = start; at < end; at++) {
            seen |= data[at];
        }
        if (seen >= 0) {
            json.writeUTF8String(data, start, end - start);
        } else {
            json.writeString(text(row));
        }
    }

    private String text(int row) {
        return new String(
                texts.data(), texts.starts()[row], texts.ends()[row] - texts.starts()[row], StandardCharsets.UTF_8);
    }

    private void loadElements(ArrayVector arrays, int count) {
        firsts = picked.starts(count + 1);
        firsts[0] = 0;
        for (int row = 0; row < count; row++) {
            firsts[row + 1] = Math.addExact(firsts[row], arrays.length(row));
        }
        int[] wanted = picked.ids(firsts[count]);
        for (int row = 0; row < count; row++) {
            for (int i = firsts[row]; i < firsts[row + 1]; i++) {
                wanted[i] = arrays.starts()[row] + i - firsts[row];
            }
        }
        Vector dense = Vectors.gather(arrays.elements(), wanted, firsts[count], elements);
        for (int i = 0; i < children.length; i++) {
            children[i].load(form == Form.MAP ? ((StructVector) dense).field(i) : dense, firsts[count]);
        }
    }
}
