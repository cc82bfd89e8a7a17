package dev.troupe.storage.orc.file;

import dev.troupe.storage.scan.Padding;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/** A file's column, to be read as {@code type}: its own, or a wider one. */
public record BoundColumn(FileColumn stored, DataType type) {
    /** The stored column for each child of {@code type}. Fields match by name, and one that the file lacks is null. */
    public List<@Nullable BoundColumn> children() {
        List<@Nullable BoundColumn> children = new ArrayList<>();
        for (DataType child : type.children()) {
            List<FileColumn> matches = type instanceof StructType struct
                    ? stored.fields(struct.field(children.size()).name())
                    : List.of(stored.children().get(children.size()));
            children.add(matches.isEmpty() ? null : new BoundColumn(matches.getFirst(), child));
        }
        return children;
    }

    /** Whether the spaces that end a stored value are padding, to be dropped. */
    public boolean isTrimmed() {
        return stored.kind() == OrcProto.Type.Kind.CHAR;
    }

    /** The number of characters that shorter values are padded to, or 0. */
    public int paddedLength() {
        return Padding.length(type);
    }

    /** The scale of a stored decimal. A value that has more digits after its point is rounded to it. */
    public int storedScale() {
        return ((DecimalType) Objects.requireNonNull(stored.type())).scale();
    }
}
