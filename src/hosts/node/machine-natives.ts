// hosts/node/machine_natives.cpp
export interface MachineNatives {
  systemNames(): [type: string, version: string, release: string, machine: string, host: string];
  userIds(): [uid: number, euid: number, gid: number, egid: number, ...groups: number[]];
  userEntry(): [name: string, home: string, shell: string] | undefined;
  usableCores(): number;
  /** Seven fields for each address, as Node's `os` takes them. */
  networkInterfaces(): unknown[];
  /** Sets it first if `level` is given. */
  priority(process: number, level?: number): [errno: number, level: number];
  resourceUsage(ofThread: boolean): number[];
}
