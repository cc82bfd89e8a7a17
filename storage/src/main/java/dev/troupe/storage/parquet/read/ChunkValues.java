package dev.troupe.storage.parquet.read;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesBuilder;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.storage.parquet.file.Field;
import dev.troupe.storage.parquet.file.RowGroupSection;
import dev.troupe.storage.parquet.read.CodedValues.Entries;
import dev.troupe.storage.scan.SharedDictionaries;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Puts the right decoder on each page of one chunk, and reads the chunk's dictionary when a page first needs it. */
final class ChunkValues implements AutoCloseable {
    private record DictionaryKey(int leaf, DataType type) {}

    private static final int BYTES_PER_ENTRY = 24;

    private final ParquetFile file;
    private final RowGroupSection section;
    private final Field.Leaf leaf;
    private final DataType type;
    private final SharedDictionaries dictionaries;
    private final Reservation memory;
    private final Conversion conversion;
    private @Nullable Entries entries;
    private SharedDictionaries.@Nullable Loan loan;
    private @Nullable BytesBuilder prefixed;

    ChunkValues(
            ParquetFile file,
            RowGroupSection section,
            Field.Leaf leaf,
            DataType type,
            SharedDictionaries dictionaries,
            @Nullable Dictionary known,
            Reservation memory) {
        this.file = file;
        this.section = section;
        this.leaf = leaf;
        this.type = type;
        this.dictionaries = dictionaries;
        this.memory = memory;
        this.conversion = new Conversion(leaf, type, file, memory);
        this.entries = known == null ? null : Entries.of(known);
    }

    PageValues of(Encoding encoding, Input in) {
        Type physical = leaf.physical();
        boolean isBytes = physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
        return switch (encoding) {
            case PLAIN_DICTIONARY, RLE_DICTIONARY ->
                new CodedValues(new HybridRuns(in, in.unsignedByte()), entries(), in.file);
            case PLAIN -> plain(in).converted(conversion);
            case Encoding e
            when e == Encoding.RLE && type == Primitive.BOOLEAN ->
                new CodedValues(new HybridRuns(in.measuredPart(), 1), Entries.BOOLEANS, in.file);
            case Encoding e
            when e == Encoding.BYTE_STREAM_SPLIT && leaf.width() > 0 ->
                new SplitValues(physical, leaf.width(), in).converted(conversion);
            case Encoding e
            when e == Encoding.DELTA_BINARY_PACKED && (physical == Type.INT32 || physical == Type.INT64) ->
                new ChainedValues.Differences(in, leaf.width()).converted(conversion);
            case Encoding e
            when e == Encoding.DELTA_LENGTH_BYTE_ARRAY && physical == Type.BYTE_ARRAY ->
                new ChainedValues.LengthsFirst(in).converted(conversion);
            case Encoding e
            when e == Encoding.DELTA_BYTE_ARRAY && isBytes -> {
                prefixed = prefixed != null ? prefixed : (BytesBuilder) VectorBuilder.of(Primitive.BINARY, memory);
                yield new ChainedValues.Prefixed(in, leaf.width(), prefixed).converted(conversion);
            }
            default -> throw in.file.corrupt("a page of %s has the encoding %s".formatted(physical, encoding));
        };
    }

    @Override
    public void close() {
        if (loan != null) {
            loan.close();
            loan = null;
        }
    }

    private PageValues plain(Input in) {
        return leaf.physical() == Type.BYTE_ARRAY
                ? new ChainedValues.Measured(in)
                : new FixedValues(leaf.physical(), leaf.width(), in);
    }

    private Entries entries() {
        if (entries == null && Lane.of(type) == Lane.BYTES) {
            loan = dictionaries.borrow(file.identity(), section, new DictionaryKey(leaf.index(), type));
            entries = Entries.of(loan.get(held -> {
                Entries read = readEntries(held);
                return new Dictionary((BytesVector) read.values(), read.size());
            }));
        } else if (entries == null) {
            entries = readEntries(memory);
        }
        return entries;
    }

    private Entries readEntries(Reservation held) {
        try (Pages pages = new Pages(file, section.metadata(leaf))) {
            PageHeader header = pages.next();
            int size = header.getDictionary_page_header() != null
                    ? header.getDictionary_page_header().getNum_values()
                    : 0;
            Input in = pages.body();
            if (size <= 0 || size > in.remaining() + 1) {
                throw in.file.corrupt("a chunk lacks its dictionary");
            }
            held.grow((long) size * BYTES_PER_ENTRY);
            Vector values =
                    plain(in).converted(new Conversion(leaf, type, file, held)).read(0, size, new Scratch());
            if (values instanceof BytesVector bytes) {
                // The page's buffer is only borrowed.
                int length = bytes.ends()[size - 1];
                held.grow(length);
                values = new BytesVector(Arrays.copyOf(bytes.data(), length), bytes.starts(), bytes.ends(), null);
            }
            return new Entries(values, size, null);
        }
    }
}
