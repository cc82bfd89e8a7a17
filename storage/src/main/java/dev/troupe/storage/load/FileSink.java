package dev.troupe.storage.load;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.storage.orc.write.OrcFileWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one file for each thread that gets any rows. Its report names them. */
public final class FileSink implements ReportingSink {
    private final Destination.NewFiles destination;
    private final long bytesPerWriter;
    private final Reservation memory;
    private final Queue<OrcFileWriter> opened = new ConcurrentLinkedQueue<>();
    private final Queue<String> finished = new ConcurrentLinkedQueue<>();

    public FileSink(Destination.NewFiles destination, long bytesPerWriter, Reservation memory) {
        this.destination = destination;
        this.bytesPerWriter = bytesPerWriter;
        this.memory = memory;
    }

    /** The files that a report names. */
    static Stream<String> files(byte[] report) {
        return new String(report, StandardCharsets.UTF_8).lines();
    }

    @Override
    public BatchSink.Writer newWriter() {
        return new Part();
    }

    @Override
    public void finish() {}

    @Override
    public byte[] report() {
        return String.join("\n", finished).getBytes(StandardCharsets.UTF_8);
    }

    /** The files stay: the load removes those that it does not commit. */
    @Override
    public void close() {
        opened.forEach(OrcFileWriter::close);
    }

    private final class Part implements BatchSink.Writer {
        private final String name = UUID.randomUUID().toString();
        private @Nullable OrcFileWriter file;

        @Override
        public @Nullable CompletionStage<?> write(Batch batch) {
            if (batch.size() == 0) {
                return null;
            }
            if (file == null) {
                Path path = Path.of(destination.directory(), name);
                file = new OrcFileWriter(
                        path, destination.schema(), destination.checkedOptions(), bytesPerWriter, memory);
                opened.add(file);
            }
            file.write(batch);
            return null;
        }

        @Override
        public void finish() {
            if (file != null) {
                file.finish();
                finished.add(name);
            }
        }
    }
}
