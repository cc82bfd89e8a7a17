package dev.troupe.storage.orc.column;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.file.OrcFile;
import dev.troupe.storage.orc.file.Stripe;
import dev.troupe.storage.orc.file.StripeLayout;
import dev.troupe.storage.orc.stream.Bits;
import dev.troupe.storage.orc.stream.ByteRuns;
import dev.troupe.storage.orc.stream.ByteStream;
import dev.troupe.storage.orc.stream.IntegerRun;
import dev.troupe.storage.orc.stream.Integers;
import dev.troupe.storage.orc.stream.SmallIntegers;
import dev.troupe.storage.orc.stream.Varints;
import dev.troupe.storage.scan.Padding;
import dev.troupe.storage.scan.SharedDictionaries;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.jspecify.annotations.Nullable;

/** Opens the streams of one column of one stripe, and puts the right decoders on them. */
final class ColumnStreams implements AutoCloseable {
    private static final int DICTIONARY_BATCH = 1 << 12;

    private final OrcFile file;
    private final Stripe stripe;
    private final BoundColumn column;
    private final SharedDictionaries dictionaries;
    private final StripeLayout layout;
    private final ColumnEncoding encoding;
    /** What closing has to do. */
    private final List<Runnable> releases = new ArrayList<>();

    private final List<ColumnReader> children = new ArrayList<>();

    ColumnStreams(OrcFile file, Stripe stripe, BoundColumn column, SharedDictionaries dictionaries) {
        this.file = file;
        this.stripe = stripe;
        this.column = column;
        this.dictionaries = dictionaries;
        this.layout = file.layout(stripe);
        int id = column.stored().id();
        if (id >= layout.encodings().size()) {
            throw file.source().corrupt("a stripe lacks a column");
        }
        this.encoding = layout.encodings().get(id);
    }

    /** Which rows have a value; null if all do. */
    @Nullable
    Bits presence() {
        return layout.has(column.stored(), Kind.PRESENT) ? new Bits(open(Kind.PRESENT)) : null;
    }

    ValueDecoder values(@Nullable Dictionary known) {
        boolean hybrid = file.footer().hybridCalendar();
        return switch (column.stored().kind()) {
            case BOOLEAN -> new ByteDecoder(new Bits(open(Kind.DATA)));
            case BYTE -> new ByteDecoder(new ByteRuns(open(Kind.DATA)));
            case SHORT, INT, LONG -> new IntegerDecoder(new Integers(runs(Kind.DATA, true)), false);
            case DATE -> new IntegerDecoder(new Integers(runs(Kind.DATA, true)), hybrid);
            case FLOAT -> new FloatingDecoder(open(Kind.DATA), Float.BYTES);
            case DOUBLE -> new FloatingDecoder(open(Kind.DATA), Double.BYTES);
            case DECIMAL ->
                new DecimalDecoder(
                        new Varints(open(Kind.DATA)),
                        new SmallIntegers(runs(Kind.SECONDARY, true)),
                        column,
                        file.source());
            case TIMESTAMP ->
                timestamps(
                        layout.writerZone().isEmpty() ? file.zone() : TimeZone.getTimeZone(layout.writerZone()),
                        file.zone());
            case TIMESTAMP_INSTANT ->
                timestamps(TimeZone.getTimeZone(ZoneOffset.UTC), TimeZone.getTimeZone(ZoneOffset.UTC));
            case STRING, CHAR, VARCHAR, BINARY ->
                hasDictionary()
                        ? DictionaryDecoder.of(
                                known != null ? known : borrowDictionary(), runs(Kind.DATA, false), file.source())
                        : strings(Kind.DATA);
            case LIST, MAP -> {
                openChildren();
                yield new RangeDecoder(
                        new Integers(runs(Kind.LENGTH, false)),
                        children,
                        column,
                        reservation("elements of an ORC column"),
                        file.source());
            }
            case STRUCT -> new StructDecoder(column.type().children(), openChildren());
            case UNION -> new UnionDecoder(new ByteRuns(open(Kind.DATA)), column, openChildren());
            case GEOMETRY, GEOGRAPHY -> throw new IllegalArgumentException(column + " cannot have been bound");
        };
    }

    /** The readers that {@link #values} opened for the parts of a nested column. */
    List<ColumnReader> children() {
        return children;
    }

    private List<@Nullable ColumnReader> openChildren() {
        List<@Nullable ColumnReader> readers = new ArrayList<>();
        for (BoundColumn child : column.children()) {
            ColumnReader reader = child == null ? null : new ColumnReader(file, stripe, child, dictionaries, null);
            readers.add(reader);
            if (reader != null) {
                children.add(reader);
                releases.add(reader::close);
            }
        }
        return readers;
    }

    private Reservation reservation(String purpose) {
        Reservation memory = file.buffers().memory().child(purpose);
        releases.add(memory::close);
        return memory;
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
        releases.clear();
    }

    private boolean hasDictionary() {
        return encoding.getKind() == ColumnEncoding.Kind.DICTIONARY
                || encoding.getKind() == ColumnEncoding.Kind.DICTIONARY_V2;
    }

    private ValueDecoder timestamps(TimeZone writerZone, TimeZone readerZone) {
        return new TimestampDecoder(
                new Integers(runs(Kind.DATA, true)),
                new Integers(runs(Kind.SECONDARY, false)),
                writerZone,
                readerZone,
                file.footer(),
                file.source());
    }

    private ValueDecoder strings(Kind data) {
        ValueDecoder stored = new StringDecoder(open(data), new Integers(runs(Kind.LENGTH, false)));
        if (!column.isTrimmed() && column.paddedLength() == 0) {
            return stored;
        }
        return new PaddingDecoder(
                stored,
                new Padding(
                        new StructField(column.stored().name(), column.type()),
                        column.isTrimmed(),
                        reservation("padding of an ORC column")));
    }

    private Dictionary borrowDictionary() {
        SharedDictionaries.Loan loan = dictionaries.borrow(file.identity(), stripe, column);
        releases.add(loan::close);
        return loan.get(this::readDictionary);
    }

    private Dictionary readDictionary(Reservation memory) {
        int size = encoding.getDictionarySize();
        if (size < 0) {
            throw file.source().corrupt("a dictionary has an impossible size");
        }
        // The entries grow as they are read, so a wrong size ends in an error before it costs any memory.
        VectorBuilder entries = VectorBuilder.of(Primitive.BINARY, memory);
        try (ColumnStreams own = new ColumnStreams(file, stripe, column, dictionaries)) {
            ValueDecoder strings = own.strings(Kind.DICTIONARY_DATA);
            while (entries.size() < size) {
                int count = Math.min(DICTIONARY_BATCH, size - entries.size());
                strings.load(count);
                entries.append(strings.all(count), count);
            }
        }
        if (size == 0) {
            // Every row is NULL, but a dictionary is never empty.
            entries.appendValue(Bytes.of(""));
        }
        return new Dictionary((BytesVector) entries.vector(), entries.size());
    }

    private IntegerRun runs(Kind kind, boolean signed) {
        boolean secondVersion = encoding.getKind() == ColumnEncoding.Kind.DIRECT_V2
                || encoding.getKind() == ColumnEncoding.Kind.DICTIONARY_V2;
        return new IntegerRun(open(kind), signed, secondVersion);
    }

    private ByteStream open(Kind kind) {
        ByteStream stream = file.stream(layout, column.stored(), kind);
        releases.add(stream::close);
        return stream;
    }
}
