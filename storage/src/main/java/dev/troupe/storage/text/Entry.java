package dev.troupe.storage.text;

import dev.troupe.storage.table.FileIdentity;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Where a reader can enter a file without reading all that comes before. */
public enum Entry {
    /** Nowhere but at its start. */
    START,
    /** At the records that {@link Layout#recordStart} finds, once the file's head has shown its layout. */
    RECORD,
    /** At any line, and the file's head does not matter. */
    LINE;

    /** What is left of this for one file. Its line breaks must be plain to see in its bytes. */
    Entry of(FileIdentity file, Charset encoding) {
        boolean plain = encoding.equals(StandardCharsets.UTF_8)
                || (encoding.canEncode()
                        && encoding.newEncoder().maxBytesPerChar() == 1
                        && encoding.encode("\r\n").equals(StandardCharsets.UTF_8.encode("\r\n")));
        return plain && !Characters.isCompressed(file) ? this : START;
    }
}
