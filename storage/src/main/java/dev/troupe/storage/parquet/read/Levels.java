package dev.troupe.storage.parquet.read;

import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Elements;
import dev.troupe.storage.parquet.file.Field;
import dev.troupe.storage.store.ByteSource;
import java.util.Arrays;

/**
 * The levels of one leaf's entries in a batch. An entry's repetition level is the depth of the list that it continues,
 * or 0 at the start of a row; its definition level tells how far down the path to the leaf something is there.
 */
final class Levels {
    /** The entries that each stand for one element of the list whose elements are defined and repeat at these levels. */
    record Slots(int definition, int repetition) {
        static final Slots ROWS = new Slots(0, 0);
    }

    private final Field.Leaf leaf;
    private final Reservation memory;
    private final ByteSource file;
    private int[] repetitions = {};
    private int[] definitions = {};
    private int size;

    /** Whether every entry is a row with a value, in which case no levels have been stored. */
    private boolean dense;

    Levels(Field.Leaf leaf, Reservation memory, ByteSource file) {
        this.leaf = leaf;
        this.memory = memory;
        this.file = file;
    }

    void clear() {
        size = 0;
        dense = leaf.repetition() == 0;
    }

    /** Reads the repetition levels of the next {@code count} entries, which {@link #add} may then take. They start at {@link #size}. */
    int[] preview(DataPage page, int from, int count) {
        makeRoom(count);
        return page.repetitions().read(from, count, repetitions, size);
    }

    int size() {
        return size;
    }

    /** Adds entries of a page, and returns how many of them have a value. */
    int add(DataPage page, int from, int count) {
        int full = leaf.definition();
        if (dense && (full == 0 || page.definitions().repeats(from, count, full))) {
            size += count;
            return count;
        }
        makeRoom(count);
        if (dense) {
            Arrays.fill(definitions, 0, size, full);
            dense = false;
        }
        page.definitions().read(from, count, definitions, size);
        int values = 0;
        int signs = 0;
        for (int i = size; i < size + count; i++) {
            values += definitions[i] == full ? 1 : 0;
            signs |= full - definitions[i];
        }
        if (signs < 0) {
            throw malformed();
        }
        size += count;
        return values;
    }

    /** Flags with 1 each of the {@code count} slots that reaches {@code definition}, and returns how many do. If all do, it may set no flags. */
    int present(Slots slots, int count, int definition, byte[] flags) {
        if (dense) {
            return count;
        }
        int slot = 0;
        int reached = 0;
        for (int i = 0; i < size; i++) {
            if (repetitions[i] <= slots.repetition() && definitions[i] >= slots.definition()) {
                if (slot == count) {
                    throw malformed();
                }
                int flag = definitions[i] >= definition ? 1 : 0;
                flags[slot++] = (byte) flag;
                reached += flag;
            }
        }
        if (slot != count) {
            throw malformed();
        }
        return reached;
    }

    /** Finds for each of the {@code count} slots of a list which of its {@code elements} it holds, and returns their number. */
    int ranges(Slots slots, int count, Slots elements, int[] starts, int[] ends) {
        int slot = 0;
        int total = 0;
        for (int i = 0; i < size; i++) {
            if (repetitions[i] <= slots.repetition() && definitions[i] >= slots.definition()) {
                starts[slot++] = total;
            }
            total += repetitions[i] <= elements.repetition() && definitions[i] >= elements.definition() ? 1 : 0;
        }
        for (int i = 0; i < count; i++) {
            ends[i] = i + 1 < count ? starts[i + 1] : total;
        }
        return total;
    }

    TroupeException malformed() {
        return file.corrupt("the levels of `" + leaf.name() + "` do not fit its rows");
    }

    private void makeRoom(int more) {
        if (more > Elements.MOST - size) {
            throw file.failure(
                    "it is corrupt, or has more than %d elements in one batch of `%s`"
                            .formatted(Elements.MOST, leaf.name()),
                    null);
        }
        if (size + more > definitions.length) {
            int grown = Math.max(size + more, 2 * definitions.length);
            memory.grow(2L * Integer.BYTES * (grown - definitions.length));
            definitions = Arrays.copyOf(definitions, grown);
            repetitions = Arrays.copyOf(repetitions, grown);
        }
    }
}
