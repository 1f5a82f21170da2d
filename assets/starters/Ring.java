import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.nio.ByteBuffer;
import java.security.*;
import java.util.*;

public class Ring {
    static final int VNODES = 100;
    static boolean useMd5;

    static class ConsistentHashRing {
        void addServer(String serverId) {}

        void removeServer(String serverId) {}

        /** The id of the key's server, or null if the ring is empty. */
        String getServer(String key) {
            return null;
        }
    }

    /** Where a token or a key sits on the circle, from 0 to 2^32 - 1. */
    static long position(String text) {
        if (useMd5) {
            try {
                byte[] digest = MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8));
                return Integer.toUnsignedLong(ByteBuffer.wrap(digest).getInt());
            } catch (NoSuchAlgorithmException error) {
                throw new IllegalStateException(error);
            }
        }
        long sum = 0;
        long index = 1;
        for (int codePoint : text.codePoints().toArray()) {
            sum += index++ * codePoint;
        }
        return sum % (1L << 32);
    }

    // The rest talks to the checker, and needs no change.
    public static void main(String[] args) throws IOException {
        useMd5 = Arrays.asList(args).contains("--md5");
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        PrintStream out = new PrintStream(System.out, true, UTF_8);
        ConsistentHashRing ring = new ConsistentHashRing();
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String command = line.split(" ", 2)[0];
            String argument = line.substring(line.indexOf(' ') + 1);
            if (command.equals("reset")) ring = new ConsistentHashRing();
            else if (command.equals("add")) ring.addServer(argument);
            else if (command.equals("remove")) ring.removeServer(argument);
            else if (command.equals("get")) out.println(ring.getServer(argument));
        }
    }
}
