package dev.troupe.storage.parquet.write;

import dev.troupe.columnar.vector.ArrayVector;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.types.DataType;
import dev.troupe.types.MapType;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a column apart into the levels and values of its leaves, in the order and under the levels of {@link StoredSchema}. */
final class Shredder {
    /**
     * What the leaves below some part have to store: an entry for each of its values, and one wherever it or something
     * around it is NULL or empty.
     *
     * @param rows for each entry, its row in the part's vector, or {@link #ENDED}
     * @param areRows whether the part is a whole column
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Entries(int size, int[] repetitions, int[] definitions, int[] rows, boolean areRows) {
        static final int ENDED = -1;

        /** An entry for each row of a batch. {@code zeros} is at least as long. */
        static Entries ofRows(int count, int[] zeros) {
            return new Entries(count, zeros, zeros, Vectors.identity(count), true);
        }
    }

    private final DataType type;
    private final boolean optional;
    private final int repetition;
    private final List<Shredder> children = new ArrayList<>();
    private final @Nullable ChunkWriter leaf;
    private final Scratch defined = new Scratch();
    private final Scratch below = new Scratch();

    /** Takes the writers of its leaves from {@code chunks}. It lies inside {@code repetition} lists. */
    Shredder(DataType type, boolean optional, int repetition, Iterator<ChunkWriter> chunks) {
        this.type = type;
        this.optional = optional;
        this.repetition = repetition;
        this.leaf = type.isNested() ? null : chunks.next();
        for (DataType child : type.children()) {
            boolean isKey = type instanceof MapType && children.isEmpty();
            children.add(new Shredder(child, !isKey, repetition + (type instanceof StructType ? 0 : 1), chunks));
        }
    }

    void write(Vector vector, Entries outer) {
        if (leaf != null && vector.nulls() == null && outer.areRows()) {
            leaf.addRows(vector, outer.size());
            return;
        }
        Entries entries = optional ? define(vector, outer) : outer;
        if (leaf != null) {
            int[] rows = below.child(0).ids(entries.size());
            int count = 0;
            for (int i = 0; i < entries.size(); i++) {
                rows[count] = entries.rows()[i];
                count += entries.rows()[i] == Entries.ENDED ? 0 : 1;
            }
            leaf.add(entries, Vectors.gather(vector.withNulls(null), rows, count, below), count);
        } else if (vector instanceof ArrayVector arrays) {
            Entries elements = expand(arrays, entries);
            children.getFirst().write(type instanceof MapType ? arrays.keys() : arrays.elements(), elements);
            if (type instanceof MapType) {
                children.getLast().write(arrays.values(), elements);
            }
        } else {
            for (int i = 0; i < children.size(); i++) {
                children.get(i).write(((StructVector) vector).field(i), entries);
            }
        }
    }

    /** Ends the entries that are NULL, and takes the others one level down. */
    private Entries define(Vector vector, Entries outer) {
        boolean[] nulls = vector.nulls();
        int[] definitions = defined.starts(outer.size());
        int[] rows = defined.ids(outer.size());
        for (int i = 0; i < outer.size(); i++) {
            int row = outer.rows()[i];
            boolean ends = row == Entries.ENDED || (nulls != null && nulls[row]);
            rows[i] = ends ? Entries.ENDED : row;
            definitions[i] = outer.definitions()[i] + (ends ? 0 : 1);
        }
        return new Entries(outer.size(), outer.repetitions(), definitions, rows, false);
    }

    private Entries expand(ArrayVector arrays, Entries outer) {
        long total = 0;
        for (int i = 0; i < outer.size(); i++) {
            total += Math.max(1, length(arrays, outer.rows()[i]));
        }
        int size = Elements.checkedCount(total);
        int[] repetitions = below.ends(size);
        int[] definitions = below.starts(size);
        int[] rows = below.ids(size);
        for (int i = 0, at = 0; i < outer.size(); i++) {
            int row = outer.rows()[i];
            int length = length(arrays, row);
            for (int element = 0; element < Math.max(1, length); element++, at++) {
                repetitions[at] = element == 0 ? outer.repetitions()[i] : repetition + 1;
                definitions[at] = outer.definitions()[i] + Math.min(1, length);
                rows[at] = length == 0 ? Entries.ENDED : arrays.starts()[row] + element;
            }
        }
        return new Entries(size, repetitions, definitions, rows, false);
    }

    private static int length(ArrayVector arrays, int row) {
        return row == Entries.ENDED ? 0 : arrays.length(row);
    }
}
