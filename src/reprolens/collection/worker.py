from reprolens.workers import Limits as Limits
