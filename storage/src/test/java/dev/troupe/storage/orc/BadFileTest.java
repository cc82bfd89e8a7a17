package dev.troupe.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A file that is not what it should be gives one clear error, and costs no memory. */
class BadFileTest {
    private static final StructField NUMBER = new StructField("a", Primitive.BIGINT);

    private final Scans scans = new Scans(0);

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        scans.close();
    }

    @Test
    void namesFilesThatAreEmptyOrNotOrc() throws IOException {
        Map<String, String> problems = Map.of(
                "", "empty", "x", "not an ORC file", "a,b\n1,2\n".repeat(99), "not an ORC file", "ORC", "truncated");
        for (Map.Entry<String, String> entry : problems.entrySet()) {
            FileIdentity file = Scans.identity(Files.writeString(directory.resolve("f"), entry.getKey()));
            assertThatThrownBy(() -> scans.format.summary(file))
                    .hasMessageContainingAll("FAILED_READ_FILE", file.path(), entry.getValue());
        }
    }

    @Test
    void refusesAFileThatIsCutShortAnywhere() throws IOException {
        byte[] whole = Files.readAllBytes(Path.of(numbers(100).path()));
        for (int length = 3; length < whole.length; length++) {
            FileIdentity file = Scans.identity(Files.write(directory.resolve("cut"), Arrays.copyOf(whole, length)));
            assertThatThrownBy(() -> scans.format.summary(file))
                    .hasMessageContainingAll("FAILED_READ_FILE", file.path(), "truncated");
        }
    }

    @Test
    void noticesAFileThatChangedAfterPlanning() throws IOException {
        FileIdentity planned = numbers(100);
        List<Split.FileRows> splits = scans.format.splits(planned, List.of(NUMBER), Map.of());
        ScanRequest request = new ScanRequest(List.of(NUMBER), Map.of(), 10);

        numbers(5000);
        assertThatThrownBy(() -> scans.read(request, splits))
                .hasMessageContainingAll("FAILED_READ_FILE", planned.path(), "changed");
        Files.delete(Path.of(planned.path()));
        assertThatThrownBy(() -> scans.read(request, splits))
                .hasMessageContainingAll("FAILED_READ_FILE", planned.path(), "removed");
    }

    @Test
    void noticesAFileThatChangesDuringTheScan() {
        FileIdentity file = numbers(100);
        ScanRequest request = new ScanRequest(List.of(NUMBER), Map.of(), 10);
        try (Reservation memory = scans.budget.open("test");
                BatchSource source =
                        scans.format.scan(request, scans.format.splits(file, List.of(NUMBER), Map.of()), memory)) {
            BatchSource.Reader reader = source.newReader();
            ((Poll.Ready) reader.poll()).batch().column(0);
            numbers(5000);

            assertThatThrownBy(() -> Scans.drain(reader, NUMBER.dataType())).hasMessageContaining("changed");
        }
    }

    /** ORC has no checksums, so damage may also go unnoticed. It must never surface as anything but the one error. */
    @ParameterizedTest
    @EnumSource(names = {"NONE", "ZSTD", "SNAPPY", "ZLIB"})
    void survivesRandomDamage(CompressionKind codec) throws IOException {
        Random random = new Random(codec.name().hashCode());
        int refused = 0;
        for (OrcFile.Version version : List.of(OrcFile.Version.V_0_11, OrcFile.Version.V_0_12)) {
            Path path = directory.resolve("whole");
            new ReferenceWriter(RandomColumns.FIELDS)
                    .options(options -> options.compress(codec).version(version).bufferSize(4096))
                    .stripeRows(1200)
                    .write(path, new RandomColumns(random, 1300).columns());
            byte[] whole = Files.readAllBytes(path);
            for (int attempt = 0; attempt < Integer.getInteger("attempts", 120); attempt++) {
                byte[] damaged = whole.clone();
                int reach = new int[] {40, 1500, whole.length, whole.length}[random.nextInt(4)];
                for (int i = random.nextInt(3); i >= 0; i--) {
                    damaged[whole.length - 1 - random.nextInt(reach)] = (byte) random.nextInt();
                }
                FileIdentity file = Scans.identity(Files.write(directory.resolve("damaged"), damaged));
                try {
                    readSome(
                            new FileIdentity(file.path(), file.length(), file.modifiedNanos(), version + "-" + attempt),
                            random);
                } catch (TroupeException e) {
                    assertThat(e.code())
                            .as(e.getMessage())
                            .isIn(ErrorCode.FAILED_READ_FILE, ErrorCode.UNSUPPORTED_FEATURE);
                    assertThat(e).hasMessageContaining(file.path());
                    refused++;
                }
            }
        }
        assertThat(refused).isPositive();
    }

    private void readSome(FileIdentity file, Random random) {
        List<StructField> fields = scans.format.summary(file).schema().fields();
        Map<Integer, Domain> domains =
                fields.isEmpty() ? Map.of() : Map.of(random.nextInt(fields.size()), Domain.NOT_NULL);
        try (Reservation memory = scans.budget.open("test");
                BatchSource source = scans.format.scan(
                        new ScanRequest(fields, domains, 500), scans.format.splits(file, fields, domains), memory)) {
            BatchSource.Reader reader = source.newReader();
            while (reader.poll() instanceof Poll.Ready(Batch batch)) {
                int[] last = {batch.size() - 1};
                for (int i = 0; i < batch.width(); i++) {
                    if (random.nextInt(3) > 0) {
                        Values.get(
                                batch.gather(i, last, 1, new Scratch()),
                                0,
                                fields.get(i).dataType());
                        Values.get(batch.column(i), last[0], fields.get(i).dataType());
                    }
                }
            }
            assertThat(memory.peak()).isLessThan(1 << 27);
        }
    }

    private FileIdentity numbers(int count) {
        return new ReferenceWriter("a:bigint").write(directory.resolve("f"), Scans.numbers(0, count));
    }
}
