#!/usr/bin/env node
import "a";
import b, * as c from "b" with { type: "json" };
import { d, "e f" as g, default as h, } from "c";
export * as i from "d";
export { b as "j", c } from "e";
export { d };
export const k = import.meta.url, l = import("f", {});
export default class extends k {}
