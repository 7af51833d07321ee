package dev.wrasse.sim;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** The device end of a serial port. The agent opens {@link #device} as it would a USB adapter. */
public final class PseudoTerminal implements AutoCloseable {
  // Linux's O_RDWR, O_NOCTTY, O_NONBLOCK and O_CLOEXEC, the same on x86-64 and arm64.
  private static final int OPEN_FLAGS = 0x2 | 0x100 | 0x800 | 0x80000;
  private static final int TERMIOS_BYTES = 128;
  private static final Libc LIBC = Native.load("c", Libc.class);

  /** The C library's calls, which JNA binds by name. */
  public interface Libc extends Library {
    int posix_openpt(int flags);

    int unlockpt(int descriptor);

    String ptsname(int descriptor);

    int tcgetattr(int descriptor, byte[] termios);

    void cfmakeraw(byte[] termios);

    int tcsetattr(int descriptor, int when, byte[] termios);

    NativeLong read(int descriptor, byte[] buffer, NativeLong count);

    NativeLong write(int descriptor, byte[] bytes, NativeLong count);

    int close(int descriptor);
  }

  private final int descriptor = LIBC.posix_openpt(OPEN_FLAGS);
  private final Path device;

  public PseudoTerminal() throws IOException {
    if (descriptor < 0 || LIBC.unlockpt(descriptor) != 0) {
      throw new IOException(
          "no pseudo-terminal is available (errno " + Native.getLastError() + ")");
    }
    device = Path.of(LIBC.ptsname(descriptor));
    // Otherwise the line would echo and edit what is written before the agent opens it.
    byte[] termios = new byte[TERMIOS_BYTES];
    LIBC.tcgetattr(descriptor, termios);
    LIBC.cfmakeraw(termios);
    LIBC.tcsetattr(descriptor, 0, termios);
  }

  public Path device() {
    return device;
  }

  /** Like a real line, it loses what nobody reads. */
  public void write(byte[] bytes) {
    LIBC.write(descriptor, bytes, new NativeLong(bytes.length));
  }

  /** Whatever has arrived, which may be nothing. */
  public byte[] read() {
    byte[] buffer = new byte[4096];
    return Arrays.copyOf(
        buffer,
        Math.max(0, LIBC.read(descriptor, buffer, new NativeLong(buffer.length)).intValue()));
  }

  @Override
  public void close() {
    LIBC.close(descriptor);
  }
}
