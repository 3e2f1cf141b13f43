import { start } from "./app/start";
import "./styles.css";

start(() => import("./app/later"));
