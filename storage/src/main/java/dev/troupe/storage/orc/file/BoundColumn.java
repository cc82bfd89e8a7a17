package dev.troupe.storage.orc.file;

import dev.troupe.types.CharType;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import java.util.Objects;
import org.apache.orc.OrcProto;

/** A file's column, to be read as {@code type}: its own, or a wider one. */
public record BoundColumn(FileColumn stored, DataType type) {
    /** Whether the spaces that end a stored value are padding, to be dropped. */
    public boolean isTrimmed() {
        return stored.kind() == OrcProto.Type.Kind.CHAR;
    }

    /** The number of characters that shorter values are padded to, or 0. */
    public int paddedLength() {
        return type instanceof CharType(int length, boolean varying) && !varying ? length : 0;
    }

    /** The scale of a stored decimal. A value that has more digits after its point is rounded to it. */
    public int storedScale() {
        return ((DecimalType) Objects.requireNonNull(stored.type())).scale();
    }
}
