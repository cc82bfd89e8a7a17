package dev.troupe.storage.load;

import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.storage.files.PartitionPaths;
import dev.troupe.storage.format.FileFormat;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.format.FormatWriter;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.Locations;
import dev.troupe.storage.store.NewFile;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.TableLayout;
import dev.troupe.storage.table.ValueText;
import dev.troupe.types.StructField;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Writes a task's rows to new files, and reports them. Each thread has files of its own: one, unless rows are to be
 * dealt to partitions and buckets, which {@link RowDealer} does.
 */
public final class FileSink implements ReportingSink {
    private final Destination.NewFiles destination;
    private final FileStore store;
    private final FileFormat format;
    private final long bytesPerWriter;
    private final Reservation memory;
    private final String extension;
    /** The file that all threads write to, if there is to be only one. */
    private final @Nullable Plain shared;

    private final Set<Output> open = ConcurrentHashMap.newKeySet();
    private final Queue<DataFile> finished = new ConcurrentLinkedQueue<>();

    public FileSink(
            Destination.NewFiles destination,
            FileStore store,
            FileFormat format,
            long bytesPerWriter,
            Reservation memory) {
        this.destination = destination;
        this.store = store;
        this.format = format;
        this.bytesPerWriter = bytesPerWriter;
        this.memory = memory.child("writing files");
        extension = format.extension(destination.spec());
        shared = new FormatOptions(destination.spec().options()).flag(FormatOptions.SINGLE_FILE) ? new Plain() : null;
    }

    /** The files that a report names. They are durable, and their identities {@linkplain FileIdentity#immutable immutable}. */
    public static List<DataFile> files(Destination.NewFiles destination, byte[] report) {
        List<DataFile> files = new ArrayList<>();
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(report))) {
            while (in.available() > 0) {
                FileIdentity identity = FileIdentity.immutable(in.readUTF(), in.readLong());
                List<Literal> partition = new ArrayList<>();
                for (StructField column : destination.spec().partitionFields()) {
                    partition.add(new Literal(
                            in.readBoolean() ? null : ValueText.parse(in.readUTF(), column.dataType()),
                            column.dataType()));
                }
                files.add(new DataFile(identity, in.readLong(), List.copyOf(partition), in.readInt()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    @Override
    public BatchSink.Writer newWriter() {
        boolean dealt = !destination.spec().partitionColumns().isEmpty()
                || destination.layout() instanceof TableLayout.Bucketed;
        return dealt
                ? new RowDealer(this, destination, bytesPerWriter, memory.child("rows to be written"))
                : shared != null ? shared : new Plain();
    }

    @Override
    public void finish() {
        if (shared != null) {
            shared.finishFile();
        }
    }

    @Override
    public byte[] report() {
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(report)) {
            for (DataFile file : finished) {
                out.writeUTF(file.identity().path());
                out.writeLong(file.identity().length());
                for (Literal value : file.partition()) {
                    out.writeBoolean(value.isNull());
                    if (value.value() != null) {
                        out.writeUTF(ValueText.format(value.value()));
                    }
                }
                out.writeLong(file.rowCount());
                out.writeInt(file.bucket());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return report.toByteArray();
    }

    /** The files stay: the load removes those that it does not commit. */
    @Override
    public void close() {
        try (memory) {
            open.forEach(Output::close);
        }
    }

    Output open(List<Literal> partition, int bucket, long bufferBytes) {
        FileSpec spec = destination.spec();
        String directory =
                PartitionPaths.directory(spec.partitionFields(), partition, new FormatOptions(spec.options()).zone());
        String name = destination.prefix() + "-" + UUID.randomUUID()
                + (bucket == Split.NO_BUCKET ? "" : "-bucket" + bucket) + extension;
        NewFile file = store.create(Locations.child(destination.directory(), directory + name));
        try {
            Output output = new Output(file, format.newWriter(spec, file, bufferBytes, memory), partition, bucket);
            open.add(output);
            return output;
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** One open file. It takes the stored columns. */
    final class Output {
        private final NewFile file;
        private final FormatWriter writer;
        private final List<Literal> partition;
        private final int bucket;
        private long rows;

        private Output(NewFile file, FormatWriter writer, List<Literal> partition, int bucket) {
            this.file = file;
            this.writer = writer;
            this.partition = partition;
            this.bucket = bucket;
        }

        void write(Batch batch) {
            writer.write(batch);
            rows += batch.size();
        }

        void finish() {
            writer.finish();
            finished.add(new DataFile(FileIdentity.immutable(file.path(), file.finish()), rows, partition, bucket));
            open.remove(this);
            close();
        }

        private void close() {
            try (file) {
                writer.close();
            }
        }
    }

    private final class Plain implements BatchSink.Writer {
        private @Nullable Output output;

        @Override
        public synchronized @Nullable CompletionStage<?> write(Batch batch) {
            if (batch.size() > 0) {
                output = output != null ? output : open(List.of(), Split.NO_BUCKET, bytesPerWriter);
                output.write(batch);
            }
            return null;
        }

        @Override
        public void finish() {
            if (shared == null) {
                finishFile();
            }
        }

        synchronized void finishFile() {
            if (output != null) {
                output.finish();
            }
        }
    }
}
