package dev.troupe.storage.format;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.storage.store.NewFile;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.FileSummary;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Map;

/**
 * One node's reader and writer of a kind of file. It knows nothing of directories or partitions, and deals with the
 * {@linkplain FileSpec#storedSchema stored columns} alone. Thread-safe.
 */
public interface FileFormat {
    /** The names of the options that reading heeds. */
    List<String> readOptions();

    /** The names of the options that writing heeds. */
    List<String> writeOptions();

    /** The columns that {@code files} have; none if the files do not tell. */
    StructType inferSchema(List<FileIdentity> files, FormatOptions options);

    /** What is quickly known about the stored columns. The row count may be an estimate if no column's NULLs are counted. */
    FileSummary summary(FileIdentity file, FileSpec spec);

    /** The file's rows, less some that lie outside {@code domains}, which are keyed by position among the stored columns. */
    List<? extends Split.Piece> splits(FileIdentity file, FileSpec spec, Map<Integer, Domain> domains);

    /** The rows of {@code pieces}. If they are {@link Split.FileRows}, they may be any runs of rows. */
    BatchSource scan(FileSpec spec, ScanRequest request, List<Split.Piece> pieces, Reservation memory);

    /** Refuses what no file could be written with, and otherwise says how the files' names end, such as {@code .csv.gz}. */
    String extension(FileSpec spec);

    /** A writer that holds back about {@code bufferBytes} at most. */
    FormatWriter newWriter(FileSpec spec, NewFile file, long bufferBytes, Reservation memory);
}
