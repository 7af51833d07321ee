package dev.wrasse.drivers.mavlink;

import dev.wrasse.core.Metronome;
import io.dronefleet.mavlink.ardupilotmega.EkfStatusReport;
import io.dronefleet.mavlink.common.Attitude;
import io.dronefleet.mavlink.common.GimbalDeviceAttitudeStatus;
import io.dronefleet.mavlink.common.GlobalPositionInt;
import io.dronefleet.mavlink.common.LocalPositionNed;
import io.dronefleet.mavlink.common.MavCmd;
import io.dronefleet.mavlink.common.SysStatus;
import io.dronefleet.mavlink.minimal.Heartbeat;
import java.util.List;

/** Keeps up the rates that control needs. A ground station's own requests overwrite them. */
final class StreamRates {
  /** Fewer than half of this many messages in their time is a slowed stream, not packet loss. */
  private static final int MESSAGES_PER_CHECK = 10;

  private final List<Watch> watches =
      List.of(
          new Watch(LocalPositionNed.class, 20),
          new Watch(Attitude.class, 20),
          // Arming and disarming show only in the heartbeat.
          new Watch(Heartbeat.class, 5),
          new Watch(EkfStatusReport.class, 5),
          new Watch(GlobalPositionInt.class, 5),
          new Watch(GimbalDeviceAttitudeStatus.class, 5),
          new Watch(SysStatus.class, 2));

  private static final class Watch {
    final Class<?> type;
    final double rateHz;
    final Metronome checks;
    int heard;

    Watch(Class<?> type, double rateHz) {
      this.type = type;
      this.rateHz = rateHz;
      checks = new Metronome(MESSAGES_PER_CHECK / rateHz);
    }
  }

  void count(Object message) {
    for (Watch watch : watches) {
      watch.heard += watch.type.isInstance(message) ? 1 : 0;
    }
  }

  void askAgainIfSlow(CommandQueue commands, double nowS) {
    for (Watch watch : watches) {
      if (watch.checks.due(nowS)) {
        if (2 * watch.heard < MESSAGES_PER_CHECK) {
          commands.addOnce(
              ArduSub.command(MavCmd.MAV_CMD_SET_MESSAGE_INTERVAL)
                  .param1(Frames.infoOf(watch.type).id())
                  .param2((float) (1e6 / watch.rateHz)));
        }
        watch.heard = 0;
      }
    }
  }
}
