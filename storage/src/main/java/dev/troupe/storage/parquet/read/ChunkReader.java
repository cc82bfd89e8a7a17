package dev.troupe.storage.parquet.read;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.parquet.file.Field;
import dev.troupe.storage.parquet.file.RowGroupSection;
import dev.troupe.storage.scan.DenseValues;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.types.DataType;
import java.util.Objects;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/**
 * Reads any rows of one leaf in one row group, a batch at a time. Loading decodes the levels; values wait in their page
 * until someone asks for them, unless the batch goes on into the next page.
 */
final class ChunkReader implements DenseValues, AutoCloseable {
    private static final int ENTRIES_AT_ONCE = 1 << 12;

    private final Field.Leaf leaf;
    private final ByteSource file;
    private final long chunkEntries;
    private final Pages pages;
    private final Levels levels;

    /** Null if the leaf is read only for its levels. */
    private final @Nullable ChunkValues decoders;

    private final JoinedValues joined;
    private final Scratch scratch = new Scratch();

    /** The row that follows the batch. */
    private int nextRow;

    private long entriesInPagesSeen;
    private @Nullable DataPage page;
    private @Nullable PageValues pageValues;
    private int pageEntries;
    private int nextEntry;

    /** The batch's values that wait in the page are those from {@code firstValue} up to {@code nextValue}. */
    private int firstValue;

    private int nextValue;
    private int valueCount;

    ChunkReader(
            ParquetFile file,
            RowGroupSection section,
            Field.Leaf leaf,
            DataType type,
            @Nullable ChunkValues decoders,
            Reservation memory) {
        ColumnMetaData chunk = section.metadata(leaf);
        this.leaf = leaf;
        this.file = file.source();
        if (chunk.getType() != leaf.physical()) {
            throw this.file.corrupt("a chunk does not have the type of its column");
        }
        this.chunkEntries = chunk.getNum_values();
        this.pages = new Pages(file, chunk);
        this.levels = new Levels(leaf, memory, this.file);
        this.decoders = decoders;
        this.joined = new JoinedValues(type, memory);
    }

    void load(int firstRow, int count) {
        if (firstRow < nextRow) {
            pages.rewind();
            nextRow = 0;
            entriesInPagesSeen = 0;
            nextEntry = pageEntries;
        }
        if (firstRow > nextRow) {
            advance(firstRow - nextRow, false);
        }
        advance(count, true);
    }

    Levels levels() {
        return levels;
    }

    int valueCount() {
        return valueCount;
    }

    @Override
    public Vector all(int count) {
        if (joined.isEmpty()) {
            return waiting().read(firstValue, count, scratch);
        }
        keepWaiting();
        return joined.vector();
    }

    @Override
    public @Nullable Vector pick(int[] rows, int count, Scratch out) {
        return joined.isEmpty() ? waiting().pick(firstValue, rows, count, out) : null;
    }

    @Override
    public void close() {
        pages.close();
        if (decoders != null) {
            decoders.close();
        }
    }

    /** Moves past {@code rows}, and makes them the batch if they are to be {@code kept}. */
    private void advance(int rows, boolean kept) {
        nextRow += rows;
        startBatch();
        boolean repeats = leaf.repetition() > 0;
        int left = rows;
        // A list ends only where the next row starts, which may be in another page.
        boolean ended = false;
        while (repeats ? !ended : left > 0) {
            if (nextEntry < pageEntries) {
                int count =
                        repeats || !kept ? Math.min(ENTRIES_AT_ONCE, pageEntries - nextEntry) : pageEntries - nextEntry;
                if (repeats) {
                    int[] repetitions = levels.preview(page(), nextEntry, count);
                    int taken = 0;
                    for (int at = levels.size(); taken < count && (left > 0 || repetitions[at] != 0); taken++) {
                        left -= repetitions[at++] == 0 ? 1 : 0;
                    }
                    ended = taken < count;
                    count = taken;
                } else {
                    count = Math.min(count, left);
                    left -= count;
                }
                take(count, kept);
            } else if (entriesInPagesSeen < chunkEntries) {
                left -= turnPage(kept || repeats ? 0 : left);
            } else if (left > 0) {
                throw file.corrupt("a chunk ends before its rows do");
            } else {
                ended = true;
            }
        }
    }

    private void startBatch() {
        levels.clear();
        joined.clear();
        firstValue = nextValue;
        valueCount = 0;
    }

    private void take(int entries, boolean kept) {
        int values = levels.add(page(), nextEntry, entries);
        nextEntry += entries;
        nextValue += values;
        valueCount += values;
        if (!kept) {
            startBatch();
        }
    }

    /** Goes to the next page. If that has no more than {@code skippable} entries, it is not read and their number is returned. */
    private int turnPage(int skippable) {
        keepWaiting();
        PageHeader header = pages.next();
        pageEntries = DataPage.entries(header, file);
        entriesInPagesSeen += pageEntries;
        pageValues = null;
        firstValue = 0;
        nextValue = 0;
        boolean skipped = pageEntries <= skippable;
        page = skipped ? null : DataPage.of(header, pages.body(), leaf);
        nextEntry = skipped ? pageEntries : 0;
        return nextEntry;
    }

    /** Copies the values that wait in the page. */
    private void keepWaiting() {
        int count = nextValue - firstValue;
        if (count > 0 && decoders != null) {
            joined.append(waiting().read(firstValue, count, scratch), count);
        }
        firstValue = nextValue;
    }

    private PageValues waiting() {
        if (pageValues == null) {
            pageValues = Objects.requireNonNull(decoders).of(page().encoding(), page().values());
        }
        return pageValues;
    }

    private DataPage page() {
        return Objects.requireNonNull(page);
    }
}
