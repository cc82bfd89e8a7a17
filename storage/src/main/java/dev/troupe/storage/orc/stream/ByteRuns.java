package dev.troupe.storage.orc.stream;

import java.util.Arrays;

/** Run-length encoded bytes. */
public final class ByteRuns extends ByteValues {
    public ByteRuns(ByteStream in) {
        super(in);
    }

    @Override
    int decode(byte[] out, int at, int count) {
        while (at < count) {
            in.beginRun();
            int control = in.buffer[in.position];
            int body = in.position + 1;
            if (control >= 0) {
                in.endRun(body + 1);
                Arrays.fill(out, at, at + control + 3, in.buffer[body]);
                at += control + 3;
            } else {
                in.endRun(body - control);
                System.arraycopy(in.buffer, body, out, at, -control);
                at -= control;
            }
        }
        return at;
    }
}
